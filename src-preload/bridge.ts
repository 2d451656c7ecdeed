import { contextBridge, ipcRenderer } from 'electron'
import type { Bridge } from '../src-main/api/contract.ts'

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke('call', name, input),
  choosePaths: (what) => ipcRenderer.invoke('choosePaths', what),
}

contextBridge.exposeInMainWorld('millwright', bridge)
