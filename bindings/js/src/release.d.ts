/** The package's version, with which its modules are stamped. `build.js` writes it. */
export const release: string;
