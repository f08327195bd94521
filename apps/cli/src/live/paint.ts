const codes = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Tone = keyof typeof codes;
export type Paint = (tone: Tone, text: string) => string;

const plain: Paint = (_tone, text) => text;
const coloured: Paint = (tone, text) =>
  text && `\x1b[${codes[tone]}m${text}\x1b[${codes[tone] < 30 ? 22 : 39}m`;

export const painter = (env: NodeJS.ProcessEnv): Paint => (env.NO_COLOR ? plain : coloured);
