"""The files of the second ear's model, Moonshine base."""

from gibble_speech.hub import HubModel

ENCODER = "onnx/encoder_model_quantized.onnx"
DECODER = "onnx/decoder_model_merged_quantized.onnx"
TOKENIZER = "tokenizer.json"
# The head is fitted to exactly these weights.
SHA256 = {
    ENCODER: "1dd9ab0a7f987113d30affcba5a068d11c8f90fa0223caa3e491ade431ad9751",
    DECODER: "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    TOKENIZER: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
}
_MODEL = HubModel("Moonshine", "onnx-community/moonshine-base-ONNX", "moonshine-base", SHA256)
find_ear, download_ear = _MODEL.find, _MODEL.download
