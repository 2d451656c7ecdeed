import { koffi, loadLibrary, textIn } from '../native.ts'
import { cameraTrouble, type Backend } from './backend.ts'
import { check, guid, made, method, OUT_POINTER, type Pointer } from './com.ts'
import { frameBytes, modelWith, wrongFormat, type Model } from './models.ts'

/** From mfapi.h, mfidl.h, mfobjects.h and mfreadwrite.h. */
const VERSION = 0x20070
const FIRST_VIDEO = 0xfffffffc
const NO_MORE_TYPES = 0xc00d36b9 | 0
const ERROR_OR_END = 0b11
const SOURCE_TYPE = guid('c60ac5fe-252a-478f-a0ef-bc8fa5f7cad3')
const VIDEO_CAPTURE = guid('8ac3587a-4ae7-42d8-99e0-0a6013eef90f')
const SYMBOLIC_LINK = guid('58f0aad8-22bf-4f8a-bb3d-d2c4978c6e2f')
const MEDIA_SOURCE = guid('279a808d-aec7-40c8-9c6b-a6b492c78a66')
const DISABLE_CONVERTERS = guid('98d5b065-1374-4847-8d5d-31520fee7156')
const SUBTYPE = guid('f7e34c9a-42e8-4714-b74b-cb29d72c35e5')
const FRAME_SIZE = guid('1652c33d-d6b2-4012-b834-72030849a37d')

const [BYTES, UINT, OUT_UINT] = ['void *', 'uint32_t', '_Out_ uint32_t *']
const release = method(2)
const getUint64 = method(8, BYTES, BYTES)
const getGuid = method(10, BYTES, BYTES)
const getString = method(12, BYTES, BYTES, UINT, BYTES)
const setUint32 = method(21, BYTES, UINT)
const setGuid = method(24, BYTES, BYTES)
const activateObject = method(33, BYTES, OUT_POINTER)
const shutDownSource = method(12)
const getNativeMediaType = method(5, UINT, UINT, OUT_POINTER)
const setCurrentMediaType = method(7, UINT, BYTES, BYTES)
const readSample = method(9, UINT, UINT, OUT_UINT, OUT_UINT, '_Out_ int64_t *', OUT_POINTER)
const toContiguousBuffer = method(41, OUT_POINTER)
const lock = method(3, OUT_POINTER, BYTES, OUT_UINT)
const unlock = method(4)

/** Windows' own capture, since DirectShow, and so ffmpeg there, does not know 16-bit grey. */
export function loadMediaFoundation(standIn?: string): Backend {
  const bind = (file: string, signature: string) =>
    loadLibrary(
      [standIn ?? file],
      'Windows’ Media Foundation',
      'On an N edition of Windows, install the Media Feature Pack.',
    ).func(signature)
  const create = bind('mfplat.dll', `int MFCreateAttributes(${OUT_POINTER}, uint32_t)`)
  const enumerate = bind('mf.dll', `int MFEnumDeviceSources(void *, ${OUT_POINTER}, ${OUT_UINT})`)
  const createReader = bind(
    'mfreadwrite.dll',
    `int MFCreateSourceReaderFromMediaSource(void *, void *, ${OUT_POINTER})`,
  )
  const free = bind('ole32.dll', 'void CoTaskMemFree(void *)')
  // This lets every thread use COM, including those on which frames are awaited.
  check(bind('ole32.dll', `int CoIncrementMTAUsage(${OUT_POINTER})`)([null]))
  check(bind('mfplat.dll', 'int MFStartup(uint32_t, uint32_t)')(VERSION, 0))

  function attached(held: Pointer[]) {
    const filter = made((out) => create(out, 1))
    held.push(filter)
    check(setGuid(filter, SOURCE_TYPE, VIDEO_CAPTURE))
    const count = [0]
    const array = made((out) => enumerate(filter, out, count))
    const devices: Pointer[] = count[0] > 0 ? koffi.decode(array, 'void *', count[0]) : []
    held.push(...devices)
    free(array)
    return devices.flatMap((device) => {
      const text = Buffer.alloc(2048)
      if (getString(device, SYMBOLIC_LINK, text, text.length / 2, null) < 0) return []
      const id = textIn(text, 'utf16le')
      const [, vendor, product] = /vid_(\w{4})&pid_(\w{4})/.exec(id.toLowerCase()) ?? []
      const model = modelWith(`${vendor}:${product}`)
      return model ? [{ id, model, device }] : []
    })
  }

  function list() {
    const held: Pointer[] = []
    try {
      return attached(held).map(({ id, model }) => ({ id, model }))
    } finally {
      for (const object of held) release(object)
    }
  }

  async function* frames(id: string, model: Model, signal: AbortSignal) {
    const held: Pointer[] = []
    const hold = (object: Pointer) => held[held.push(object) - 1]
    let shutDown = () => {}
    try {
      const found = attached(held).find((one) => one.id === id)
      if (!found) throw cameraTrouble('unplugged')
      const source = hold(made((out) => activateObject(found.device, MEDIA_SOURCE, out)))
      // This also ends a read that waits for a stalled camera.
      shutDown = () => void shutDownSource(source)
      signal.addEventListener('abort', shutDown)
      const options = hold(made((out) => create(out, 1)))
      check(setUint32(options, DISABLE_CONVERTERS, 1))
      const reader = hold(made((out) => createReader(source, options, out)))
      check(setCurrentMediaType(reader, FIRST_VIDEO, null, rawType(reader, model, hold)))
      while (!signal.aborted) {
        const frame = await nextFrame(reader, model)
        if (frame) yield frame
      }
    } finally {
      signal.removeEventListener('abort', shutDown)
      shutDown()
      for (const object of held.reverse()) release(object)
    }
    signal.throwIfAborted()
  }

  return { list, frames }
}

function rawType(reader: Pointer, model: Model, hold: (object: Pointer) => Pointer): Pointer {
  const { width, height, fourcc } = model.stream
  for (let index = 0; ; index++) {
    const out = [null]
    const result = getNativeMediaType(reader, FIRST_VIDEO, index, out)
    if (result === NO_MORE_TYPES) throw wrongFormat(model)
    check(result)
    const type = hold(out[0]!)
    const [subtype, size] = [Buffer.alloc(16), Buffer.alloc(8)]
    if (getGuid(type, SUBTYPE, subtype) < 0 || getUint64(type, FRAME_SIZE, size) < 0) continue
    const fits = size.readUint32LE(4) === width && size.readUint32LE(0) === height
    if (fits && subtype.toString('latin1', 0, 4) === fourcc) return type
  }
}

/** Null where the reader only marks a lull. */
async function nextFrame(reader: Pointer, model: Model): Promise<Buffer | null> {
  const [flags, sample] = [[0], [null as Pointer | null]]
  check(await readSample.inBackground(reader, FIRST_VIDEO, 0, [0], flags, [0], sample))
  const held = sample[0] ? [sample[0]] : []
  try {
    if (flags[0] & ERROR_OR_END) throw cameraTrouble('unplugged')
    if (held.length === 0) return null
    const buffer = made((out) => toContiguousBuffer(held[0], out))
    held.push(buffer)
    const length = [0]
    const data = made((out) => lock(buffer, out, null, length))
    const bytes = length[0] === frameBytes(model) && koffi.decode(data, 'uint8_t', length[0])
    unlock(buffer)
    if (!bytes) throw wrongFormat(model)
    return Buffer.from(bytes)
  } finally {
    for (const object of held.reverse()) release(object)
  }
}
