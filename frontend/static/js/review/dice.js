// The dice, worked out again without the server. Plain http has no crypto.subtle, hence the library.

import { hmac } from "../../vendor/noble-hashes/hmac.js";
import { sha256 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "../../vendor/noble-hashes/utils.js";

// 252 is the last multiple of six in a byte. Keeping the bytes above it would favour the low faces.
const FAIR_BYTES = 252;

/** @param {string} seed */
export const commitmentOf = (seed) => bytesToHex(sha256(hexToBytes(seed)));

/**
 * @param {string} seed
 * @param {string[]} salts
 * @returns {(roll: string, count: number) => number[]} The dice of a roll, which is named by its `rollKey`.
 */
export function diceOf(seed, salts) {
  const key = hexToBytes(seed);
  const digest = bytesToHex(sha256(utf8ToBytes(salts.join("\n"))));
  return (roll, count) => {
    const faces = [];
    for (let block = 0; faces.length < count; block++) {
      const bytes = hmac(sha256, key, utf8ToBytes(`shutbox/1:${digest}:${roll}:${block}`));
      faces.push(...bytes.filter((byte) => byte < FAIR_BYTES).map((byte) => (byte % 6) + 1));
    }
    return faces.slice(0, count);
  };
}
