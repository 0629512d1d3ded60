const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 3 });

/** Prints a Markdown table. */
export function table(title, columns, rows) {
  const line = (cells) => `| ${cells.map((cell) => (typeof cell === 'number' ? figure(cell) : cell)).join(' | ')} |`;
  console.log([`\n## ${title}\n`, ...[columns, columns.map(() => '---'), ...rows].map(line), ''].join('\n'));
}

export function target(what, value, limit) {
  console.log(`- ${value <= limit ? 'Met' : 'MISSED'}: ${what} is ${figure(value)}; the limit is ${figure(limit)}.`);
}
