import { readFileSync } from 'node:fs'
import { compileFunction, createContext } from 'node:vm'
import type { ContextBridge, IpcMain, IpcMainInvokeEvent, IpcRenderer, WebUtils } from 'electron'

export type Handlers = Map<string, Parameters<IpcMain['handle']>[1]>

/** What the page finds on `window`. */
export type PageWorld = Record<string, Record<string, (...values: unknown[]) => unknown>>

/** Runs a preload script as the sandbox does: as a plain function, with none of Node's modules. */
export function runPreload(file: string, handlers: Handlers): PageWorld {
  const world: PageWorld = {}
  const contextBridge: Pick<ContextBridge, 'exposeInMainWorld'> = {
    exposeInMainWorld: (key, api) => void (world[key] = api),
  }
  const ipcRenderer: Pick<IpcRenderer, 'invoke'> = {
    async invoke(channel, ...values) {
      const copies = structuredClone(values)
      try {
        return structuredClone(await handlers.get(channel)!({} as IpcMainInvokeEvent, ...copies))
      } catch (error) {
        // Of a thrown error, only its text crosses.
        return Promise.reject(new Error(`Error invoking remote method '${channel}': ${error}`))
      }
    },
  }
  // A test's file stands for one on a disk by having the path as its name.
  const webUtils: WebUtils = { getPathForFile: (file) => file.name }
  function require(name: string) {
    if (name !== 'electron') throw new Error(`module not found: ${name}`)
    return { contextBridge, ipcRenderer, webUtils }
  }
  const options = { filename: file, parsingContext: createContext() }
  compileFunction(readFileSync(file, 'utf8'), ['require', 'exports'], options)(require, {})
  return world
}
