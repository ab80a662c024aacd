/** The box's noises, made on the spot so that there is nothing to download. */

import { recall, remember } from "../lib/storage.js";

/** @type {AudioContext | null} */
let audio = null;
let muted = recall("muted") === true;

export const isMuted = () => muted;

export const canSound = () => !muted && audio?.state === "running";

/** @param {boolean} on */
export function setMuted(on) {
  muted = on;
  remember("muted", on);
}

// A browser lets a page make sound only after a tap or a key.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (muted || !globalThis.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  });
}

/** @type {(context: AudioContext, at: number, volume: number, seconds: number) => AudioNode} */
function fading(context, at, volume, seconds) {
  const node = new GainNode(context);
  node.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
  node.connect(context.destination);
  return node;
}

/**
 * Wood on wood is a short burst of noise around one pitch.
 * @type {(after: number, frequency: number, volume: number) => void}
 */
function knock(after, frequency, volume) {
  if (!audio) return;
  const at = audio.currentTime + after;
  const buffer = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
  buffer.getChannelData(0).set(Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 5 });
  noise.connect(body).connect(fading(audio, at, volume, 0.09));
  noise.start(at);
}

/** @param {number[]} pitches */
export function tune(pitches) {
  if (!audio) return;
  for (const [place, frequency] of pitches.entries()) {
    const at = audio.currentTime + place * 0.12;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    note.connect(fading(audio, at, 0.18, 0.5));
    note.start(at);
    note.stop(at + 0.5);
  }
}

/** @param {import("../lib/types.js").Cue | {type: "your_turn"}} cue */
export function playCue(cue) {
  if (!canSound()) return;
  if (cue.type === "thrown") {
    for (const after of [0, 0.07, 0.2, 0.29, 0.41, 0.5, 0.56]) {
      knock(after, 1700 + Math.random() * 1200, 1.6 - after * 2);
    }
  } else if (cue.type === "shut") {
    for (const place of cue.tiles.keys()) knock(0.15 + place * 0.06, 750, 3);
  } else if (cue.type === "undone") knock(0, 1100, 1.5);
  else if (cue.type === "your_turn") tune([659, 880]);
  else if (cue.type === "turn_ended") {
    if (cue.reason === "no_way") tune([247, 196]);
    if (cue.reason === "shut_box" || cue.reason === "reopened") tune([523, 659, 784, 1047, 784, 1047]);
  }
}
