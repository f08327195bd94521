/** Makes `cp` share disk blocks. Another `cp` may refuse it, so a caller falls back to a plain copy. */
export const cloneFlag = process.platform === "darwin" ? "-c" : "--reflink=auto";
