/** electron-builder calls this once it has laid the app out, and before it makes an installer. */
import { copyFileSync, globSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Arch } from 'electron-builder'

/** What ONNX Runtime links to. Beside it they need no installer, and so no administrator. */
const VISUAL_CPP_RUNTIME = [
  'msvcp140.dll',
  'msvcp140_1.dll',
  'msvcp140_atomic_wait.dll',
  'vcruntime140.dll',
  'vcruntime140_1.dll',
]

export default function afterPack({ appOutDir, electronPlatformName: platform, arch }) {
  const packages = join(appOutDir, 'resources/app/node_modules')
  const keepOnly = (pattern, kept) => {
    for (const path of globSync(pattern, { cwd: packages })) {
      if (!path.endsWith(kept)) rmSync(join(packages, path), { recursive: true })
    }
  }
  keepOnly('onnxruntime-node/bin/*/*/*', join(platform, Arch[arch]))
  keepOnly('better-sqlite3/prebuilds/*', `${platform}-${Arch[arch]}.node`)

  if (process.platform !== 'win32') return
  const [runtime] = globSync('onnxruntime-node/bin/*/win32/*', { cwd: packages })
  for (const name of VISUAL_CPP_RUNTIME) {
    copyFileSync(join(process.env.SystemRoot, 'System32', name), join(packages, runtime, name))
  }
}
