export const LISTENER_RATE = 16000;

// Speech above this would fold back into the listener's band as noise.
const CUTOFF_HZ = 7200;
const HALF_WIDTH_SECONDS = 0.002;
const STEPS_PER_SAMPLE = 64;

/** Streams any sample rate to the listener's, through a Blackman-windowed sinc low-pass. */
export class Resampler {
  private readonly step: number;
  private readonly reach: number;
  private readonly kernel: Float32Array;
  private pending: Float32Array;
  private position: number;

  constructor(rate: number) {
    const cutoff = Math.min(CUTOFF_HZ, 0.45 * rate) / rate;
    this.step = rate / LISTENER_RATE;
    this.reach = Math.ceil(HALF_WIDTH_SECONDS * rate);
    this.pending = new Float32Array(this.reach);
    this.position = this.reach;
    this.kernel = new Float32Array(this.reach * STEPS_PER_SAMPLE + 1).map((_, index) => {
      const distance = index / STEPS_PER_SAMPLE;
      const angle = (Math.PI * distance) / this.reach;
      const window = 0.42 + 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle);
      return index ? (window * Math.sin(2 * Math.PI * cutoff * distance)) / (Math.PI * distance) : 2 * cutoff;
    });
  }

  push(input: Float32Array, emit: (sample: number) => void): void {
    const samples = new Float32Array(this.pending.length + input.length);
    samples.set(this.pending);
    samples.set(input, this.pending.length);
    for (; this.position + this.reach < samples.length; this.position += this.step) {
      let sum = 0;
      for (let at = Math.ceil(this.position - this.reach); at <= this.position + this.reach; at++) {
        const weight = this.kernel[Math.round(Math.abs(at - this.position) * STEPS_PER_SAMPLE)];
        sum += (samples[at] ?? 0) * (weight ?? 0);
      }
      emit(sum);
    }
    const used = Math.floor(this.position - this.reach);
    this.pending = samples.subarray(used);
    this.position -= used;
  }
}
