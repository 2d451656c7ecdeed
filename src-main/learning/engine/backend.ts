import { getBackend, setBackend, tidy } from '@tensorflow/tfjs'

/** Runs `work` on a TensorFlow.js backend, and frees the tensors that it made. */
export function onBackend<Result>(name: string, work: () => Result): Result {
  const previous = getBackend() ?? 'cpu'
  // Only backends that start asynchronously need their promise awaited, and these do not.
  void setBackend(name)
  try {
    let result: Result
    tidy(() => void (result = work()))
    return result!
  } finally {
    void setBackend(previous)
  }
}
