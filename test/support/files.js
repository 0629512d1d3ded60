// Small real files, as base64.
import { PDFDocument } from '@cantoo/pdf-lib';
import { createCipheriv } from 'node:crypto';
import sharp from 'sharp';

/** A grey picture. A noisy one takes a byte a pixel as a PNG. Each `seed` gives another. */
export async function picture(width, height, { type = 'png', noisy = false, seed = 0, ...metadata } = {}) {
  const flat = Buffer.alloc(width * height, seed);
  const pixels = noisy ? createCipheriv('aes-128-ctr', `${seed}`.padEnd(16), Buffer.alloc(16)).update(flat) : flat;
  const grey = sharp(pixels, { raw: { width, height, channels: 1 } }).toColourspace('b-w');
  const bytes = await (metadata.orientation ? grey.withMetadata(metadata) : grey).toFormat(type).toBuffer();
  return bytes.toString('base64');
}

export async function pdf(pages = 1, { seed = 0, password } = {}) {
  const document = await PDFDocument.create({ updateMetadata: false });
  for (let page = 0; page < pages; page++) document.addPage([200, 200 + seed]);
  if (password) document.encrypt({ userPassword: password, ownerPassword: password });
  return document.saveAsBase64({ addDefaultPage: false });
}

export async function factsOf(base64) {
  const { format, width, height } = await sharp(Buffer.from(base64, 'base64')).metadata();
  return { format, width, height };
}

export const several = (count, make) => Promise.all(Array.from({ length: count }, (_, seed) => make(seed)));
