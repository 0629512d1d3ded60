const file = (type) => (data, label, more) => ({ type, source: { type: 'base64', media_type: label, data }, ...more });

// Anthropic's blocks and messages.
export const image = (data, label = 'image/png', more) => file('image')(data, label, more);
export const paper = (data, label = 'application/pdf', more) => file('document')(data, label, more);
export const shown = (...content) => ({ role: 'user', content });
export const said = (...content) => ({ role: 'assistant', content: [...content, { type: 'text', text: 'Seen.' }] });
export const anthropic = (...messages) => ({ format: 'anthropic', messages });

/** The base64 in a replay's request, in order, whatever its format. */
export const sentIn = ({ request }) =>
  [...JSON.stringify(request).matchAll(/(?:base64,|"(?:data|bytes|result)":")([\w+/=-]+)"/g)].map(([, data]) => data);

export const codesOf = ({ repairs }) => repairs.map(({ code }) => code);
