import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '../src-main/api/contract.ts'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  choosePaths: (what) => ipcRenderer.invoke('choosePaths', what),
  pathOf: (file) => webUtils.getPathForFile(file),
}

contextBridge.exposeInMainWorld('millwright', bridge)
