// This is the only code that the page and the worker share.

/**
 * Return the SHA-256 of some bytes in base 64, which is how the build writes hashes.
 * @param {BufferSource} bytes
 */
export async function sha256(bytes) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}
