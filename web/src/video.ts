/** MP4 and WebM, from the program's frames and sound. */

import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";

const SAMPLE_RATE = 48_000;
/** Sixteen bits, left and right. */
const BYTES_A_FRAME = 4;
const MOST_WAITING = 4;

/** The program cannot wait, so its calls join a queue, and it asks whether that is too long. */
export class Video {
  private readonly output: Output<Mp4OutputFormat | WebMOutputFormat, BufferTarget>;
  private queue: Promise<void> = Promise.resolve();
  private waiting = 0;
  private frames = 0;
  private isFinishing = false;
  private pictures: VideoSampleSource | undefined;
  private last: VideoSample | undefined;
  private failure: unknown;

  constructor(
    ending: string,
    private readonly size: { width: number; height: number },
    private readonly fps: number,
    sound: Uint8Array,
  ) {
    const format = ending === "mp4" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
    this.output = new Output({ format, target: new BufferTarget() });
    const samples = sound.slice();
    this.inTurn(() => this.start(ending, samples));
  }

  frame(rgba: Uint8Array): void {
    const { width: codedWidth, height: codedHeight } = this.size;
    const sample = new VideoSample(rgba.slice(), { format: "RGBX", codedWidth, codedHeight, timestamp: 0 });
    this.inTurn(async () => {
      this.last?.close();
      this.last = sample;
      await this.addLast();
    });
  }

  repeat(): void {
    this.inTurn(() => this.addLast());
  }

  finish(): void {
    this.isFinishing = true;
    this.inTurn(() => this.output.finalize());
  }

  isBusy(): boolean {
    return this.waiting > (this.isFinishing ? 0 : MOST_WAITING);
  }

  /** The whole file, once there is one. It throws if encoding has failed. */
  file(): Uint8Array | undefined {
    if (this.failure) throw this.failure;
    const { buffer } = this.output.target;
    return buffer ? new Uint8Array(buffer) : undefined;
  }

  close(): void {
    this.queue.then(() => {
      this.last?.close();
      if (this.output.state === "started") this.output.cancel();
    });
  }

  private inTurn(task: () => Promise<void>): void {
    this.waiting += 1;
    this.queue = this.queue
      .then(() => (this.failure ? undefined : task()))
      .catch((why: unknown) => {
        this.failure = why;
      })
      .finally(() => {
        this.waiting -= 1;
      });
  }

  private async start(ending: string, sound: Uint8Array): Promise<void> {
    const codec = await getFirstEncodableVideoCodec(ending === "mp4" ? ["avc"] : ["vp9", "vp8"], this.size);
    const audio = await getFirstEncodableAudioCodec(ending === "mp4" ? ["aac", "opus"] : ["opus"]);
    if (!codec || (sound.length > 0 && !audio)) {
      throw new Error(`this browser has no encoder for such a .${ending}. Try another format, or a smaller size`);
    }
    const bitrate = Math.max(400_000, Math.round((this.size.width * this.size.height * this.fps) / 8));
    this.pictures = new VideoSampleSource({ codec, bitrate });
    this.output.addVideoTrack(this.pictures, { frameRate: this.fps });
    const sounds = audio && sound.length > 0 ? new AudioSampleSource({ codec: audio, bitrate: 128_000 }) : undefined;
    if (sounds) this.output.addAudioTrack(sounds);
    await this.output.start();
    const second = SAMPLE_RATE * BYTES_A_FRAME;
    for (let timestamp = 0; timestamp * second < sound.length; timestamp += 1) {
      const data = sound.subarray(timestamp * second, (timestamp + 1) * second);
      const sample = new AudioSample({ data, format: "s16", numberOfChannels: 2, sampleRate: SAMPLE_RATE, timestamp });
      await sounds?.add(sample);
      sample.close();
    }
    sounds?.close();
  }

  private async addLast(): Promise<void> {
    if (!this.last) return;
    this.last.setTimestamp(this.frames / this.fps);
    this.last.setDuration(1 / this.fps);
    this.frames += 1;
    await this.pictures?.add(this.last);
  }
}
