/** Long enough for the desktop's save dialog to be answered. */
const KEPT_MS = 600_000

export const WORKBOOK = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet'

/** Saves as a browser does. The desktop answers with its own save dialog. */
export function download(name: string, content: BlobPart, type: string): void {
  const anchor = document.createElement('a')
  anchor.href = URL.createObjectURL(new Blob([content], { type }))
  anchor.download = name.replace(/[<>:"/\\|?*]+/g, '_')
  anchor.click()
  setTimeout(() => URL.revokeObjectURL(anchor.href), KEPT_MS)
}
