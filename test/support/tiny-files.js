// The smallest sound files, as base64. files.js makes others.
export const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAMAAAADCAAAAABzQ+pjAAAACXBIWXMAAAPoAAAD6AG1e1JrAAAAFElEQVQImWNYq76Swd7RjuHsmakAF/sEavGZzQ4AAAAASUVORK5CYII=';

export const PDF = btoa(`%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>> endobj
trailer <</Root 1 0 R>>
%%EOF`);
