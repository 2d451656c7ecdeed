"""Rebuilds reference-values.json: python test/signal/reference-values.py"""

import json
from importlib.metadata import version
from pathlib import Path

import librosa
import numpy as np
from pyts.image import GramianAngularField
from scipy import signal, stats

RATE_HZ = 20480


def rounded(values):
    return [float(f"{value:.7g}") for value in np.ravel(values)]


# The same series as referenceSamples in signals.ts: an offset, a chirp and a modulated tone.
time = np.arange(2560) / RATE_HZ
modulated = (1 + 0.5 * np.sin(2 * np.pi * 96 * time)) * np.sin(2 * np.pi * 3000 * time)
samples = (0.3 + np.sin(2 * np.pi * 40000 * time**2) + modulated).astype(np.float32).astype(float)


def mfcc(rate_hz, max_hz, filters, frame, hop):
    power = librosa.feature.melspectrogram(
        y=samples, sr=rate_hz, n_fft=frame, hop_length=hop, n_mels=filters, fmax=max_hz,
        htk=True, center=False,
    )
    return rounded(librosa.feature.mfcc(S=librosa.power_to_db(power, top_db=None), n_mfcc=13).T)


values = {
    "versions": {name: version(name) for name in ["librosa", "pyts", "scipy"]},
    "kurtosis": stats.kurtosis(samples, fisher=False),
    "welch": rounded(signal.welch(samples, fs=128, nperseg=128)[1]),
    "hilbert": rounded(np.abs(signal.hilbert(modulated))[1024:1152:4]),
    "mfcc": mfcc(RATE_HZ, 8000, 40, 1024, 512),
    "mfccToNyquist": mfcc(12000, 6000, 26, 512, 700),
    "gadf": rounded(GramianAngularField(method="difference").transform(samples[None, :8])),
}
Path(__file__).with_suffix(".json").write_text(json.dumps(values) + "\n")
