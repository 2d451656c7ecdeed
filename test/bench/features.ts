import { execFileSync } from 'node:child_process'
import { envelope } from '../../src-main/signal/envelope.ts'
import { gadf } from '../../src-main/signal/gadf.ts'
import { mfcc } from '../../src-main/signal/mfcc.ts'
import { powerSpectrum } from '../../src-main/signal/spectrum.ts'
import { MORLET_TURN, waveletMap } from '../../src-main/signal/wavelet.ts'
import { noise, RATE_HZ } from '../signal/signals.ts'

const BATCH = 64
const FIELD_SIDE = 64
const ROUNDS = 5
const ROUND_MS = 60

const record = noise(RATE_HZ)
const series = Array.from({ length: BATCH }, (_, index) => noise(FIELD_SIDE, index))
const fields = series.map(() => new Float32Array(FIELD_SIDE ** 2))
const window = noise(1024)
const runMfcc = () => mfcc(record, RATE_HZ, { filters: 40, frame: 1024, hop: 512 })

/** Each job's twin is in PEERS below, under the same key. */
const JOBS = {
  mfcc: { feature: 'MFCC of 1 s, beside librosa.feature.mfcc', run: runMfcc },
  mfccKeptBank: { feature: "MFCC of 1 s, beside librosa's steps with a kept bank", run: runMfcc },
  gadf: {
    feature: `GADF of ${BATCH} series of ${FIELD_SIDE}, beside pyts`,
    run: () => series.forEach((values, index) => gadf(values, fields[index])),
  },
  envelope: {
    feature: 'Envelope spectrum of 1 s, beside SciPy',
    run() {
      const { samples } = envelope(record, RATE_HZ, { lowHz: 2000, highHz: 4000 })
      return powerSpectrum(samples, { segment: 4096 })
    },
  },
  wavelet: {
    feature: 'Wavelet map of 1,024 samples at 64 scales, beside PyWavelets',
    run: () => waveletMap(window, 1, { rows: 64, columns: 64 }),
  },
}

/** librosa.feature.mfcc builds its mel bank at each call. SciPy's envelope is decimated as ours is. */
const PEERS = `
import json, time
import librosa, numpy as np, pywt
from pyts.image import GramianAngularField
from scipy import signal

random = np.random.default_rng(1)
record = random.standard_normal(${RATE_HZ}, dtype=np.float32)
series = random.standard_normal((${BATCH}, ${FIELD_SIDE}), dtype=np.float32)
bank = librosa.filters.mel(sr=${RATE_HZ}, n_fft=1024, n_mels=40, fmax=8000, htk=True)
field = GramianAngularField(method="difference")

def mfcc():
    return librosa.feature.mfcc(
        y=record, sr=${RATE_HZ}, n_mfcc=13, n_fft=1024, hop_length=512, n_mels=40, fmax=8000,
        htk=True, center=False,
    )

def mfcc_kept_bank():
    power = np.abs(librosa.stft(record, n_fft=1024, hop_length=512, center=False)) ** 2
    return librosa.feature.mfcc(S=librosa.power_to_db(bank @ power, top_db=None), n_mfcc=13)

def envelope():
    magnitudes = signal.envelope(record, (2000, 4000), n_out=len(record) // 4, residual=None)
    return signal.welch(magnitudes, nperseg=4096)

def wavelet():
    turns = ${MORLET_TURN} / (2 * np.pi)
    scales = turns / np.geomspace(0.41 / 64, 0.41, 64)
    values, _ = pywt.cwt(record[:1024], scales, f"cmor2.0-{turns}", method="fft")
    return np.abs(values).reshape(64, 64, -1).max(2)

def round_ms(job):
    start, calls = time.process_time(), 0
    while (spent := 1000 * (time.process_time() - start)) < ${ROUND_MS}:
        job()
        calls += 1
    return spent / calls

jobs = {
    "mfcc": mfcc,
    "mfccKeptBank": mfcc_kept_bank,
    "gadf": lambda: field.transform(series),
    "envelope": envelope,
    "wavelet": wavelet,
}
print(json.dumps({key: min(round_ms(job) for _ in range(${ROUNDS})) for key, job in jobs.items()}))
`

/** Processor time a call, in the best round. `peerMs` is null without MILLWRIGHT_PYTHON. */
export async function benchFeatures() {
  const peers = timePeers(process.env.MILLWRIGHT_PYTHON)
  return Object.entries(JOBS).map(([key, { feature, run }]) => ({
    feature,
    oursMs: Math.min(...Array.from({ length: ROUNDS }, () => roundMs(run))),
    peerMs: peers?.[key] ?? null,
  }))
}

function roundMs(run) {
  const start = processorMs()
  let calls = 0
  for (; processorMs() - start < ROUND_MS; calls++) run()
  return (processorMs() - start) / calls
}

function processorMs() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

function timePeers(python) {
  if (!python) return null
  // Idle threads that spin would count against the peers.
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' }
  return JSON.parse(execFileSync(python, ['-c', PEERS], { encoding: 'utf8', env }))
}
