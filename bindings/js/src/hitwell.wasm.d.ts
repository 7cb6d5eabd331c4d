/** The module, gzipped and in base64. `build.js` writes it. */
declare const text: string;
export default text;
