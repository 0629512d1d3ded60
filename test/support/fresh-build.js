import fs from 'node:fs';
import path from 'node:path';

const changedAt = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** The tests run what is in `dist`, so a source that is newer than its output would go untested. */
export default function requireFreshBuild() {
  const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file));
  const stale = ['ormconfig.ts', ...filesIn('src'), ...filesIn('migrations')]
    .filter((file) => /(?<!\.d)\.(ts|html|css|svg)$/.test(file))
    .find((file) => changedAt(file) > changedAt(path.join('dist', file.replace(/\.ts$/, '.js'))));
  if (stale) throw new Error(`${stale} has changed since the last build. Run "npm run build", or "npm test".`);
}
