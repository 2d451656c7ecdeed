// Without this, ONNX Runtime writes a device id under the home folder and reports to Microsoft.
// Each process imports this first: a thread's `process.env` is a copy that native code never sees.
process.env.ORT_DISABLE_TELEMETRY = '1'
