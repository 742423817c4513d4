// Runs on the audio thread, and posts the microphone as 100 ms chunks of 16-bit samples.
import { LISTENER_RATE, Resampler } from "./resample";

declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

class Capture extends AudioWorkletProcessor {
  private readonly resampler = new Resampler(sampleRate);
  private readonly chunk = new Int16Array(LISTENER_RATE / 10);
  private filled = 0;

  process(inputs: Float32Array[][]): boolean {
    const channel = inputs[0]?.[0];
    if (channel) this.resampler.push(channel, (sample) => this.add(sample));
    return true;
  }

  private add(sample: number): void {
    this.chunk[this.filled++] = Math.round(Math.max(-1, Math.min(1, sample)) * 32767);
    if (this.filled < this.chunk.length) return;
    this.port.postMessage(this.chunk.buffer);
    this.filled = 0;
  }
}

registerProcessor("capture", Capture);
