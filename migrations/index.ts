import { Initial1798156800000 } from './1798156800000-initial.js';
import { AppendFunction1798156800001 } from './1798156800001-append-function.js';
import { Core1798243200000 } from './1798243200000-core.js';
import { Media1798243200001 } from './1798243200001-media.js';
import { Agents1798243200002 } from './1798243200002-agents.js';
import { Branches1798243200003 } from './1798243200003-branches.js';
import { Gateway1798243200004 } from './1798243200004-gateway.js';
import { Company1798243200005 } from './1798243200005-company.js';

/** Oldest first. A migration that has been released is never edited. */
export const MIGRATIONS = [
  Initial1798156800000,
  AppendFunction1798156800001,
  Core1798243200000,
  Media1798243200001,
  Agents1798243200002,
  Branches1798243200003,
  Gateway1798243200004,
  Company1798243200005,
];
