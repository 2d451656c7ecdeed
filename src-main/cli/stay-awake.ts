/** SetThreadExecutionState's flags: hold this state, and keep the system from sleeping. */
const ES_CONTINUOUS = 0x80000000
const ES_SYSTEM_REQUIRED = 1

/** Only Windows has one call for it. The request ends with the process. */
export async function stayAwake(wanted: boolean): Promise<void> {
  if (process.platform !== 'win32') return
  const { default: koffi } = await import('koffi')
  const setState = koffi
    .load('kernel32.dll')
    .func('uint32 __stdcall SetThreadExecutionState(uint32)')
  setState(ES_CONTINUOUS + (wanted ? ES_SYSTEM_REQUIRED : 0))
}
