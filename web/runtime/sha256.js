/** In base 64, as the build writes it. @param {BufferSource} bytes */
export async function sha256(bytes) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))));
}
