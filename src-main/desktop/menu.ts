import { Menu, shell } from 'electron'

export function applicationMenu(workspaceFolder: string): Menu {
  return Menu.buildFromTemplate([
    { role: 'fileMenu' },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'reload' },
        { type: 'separator' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
      ],
    },
    {
      label: '&Help',
      submenu: [
        { label: 'Open the &Workspace Folder', click: () => void shell.openPath(workspaceFolder) },
        { role: 'about' },
      ],
    },
  ])
}
