// What a target demands of a history, as data. Repair steps read these fields and never a provider's name.
import type { MediaType } from './message.js';

export interface Rules {
  /** The family of models assumed when none is named. */
  family?: string;

  /** Where leading system messages go: the request's own field, the list, or user text. */
  leadingSystem: 'field' | 'list' | 'user';
  laterSystem: 'anywhere' | 'after-user' | 'between-user-and-reply' | 'never';
  userFirst: boolean;
  /** Roles must alternate, so neighbours are merged. */
  alternate: boolean;
  refusesBlankText: boolean;
  /** A closing assistant message may not end in white space. */
  trimPrefill: boolean;
  maxMessages: number;

  /** Whether a step's calls, or its results, share one message. `preferred` spares messages stored apart. */
  groupCalls: 'required' | 'preferred' | 'no';
  groupResults: 'required' | 'preferred' | 'no';
  /** A message with calls may not follow another assistant message. */
  callsFollowUser: boolean;
  /** Where an assistant's text may stand in a message with calls. */
  textAndCalls: 'any-order' | 'text-first' | 'apart';
  /** What may share a message with results. */
  besideResults: 'anything' | 'no-documents' | 'no-text' | 'nothing';
  /** The model must answer results before the user speaks. Not enforced on its own turns, which hosts accept. */
  replyAfterResults: boolean;
  /** Results are matched by position. */
  resultsInCallOrder: boolean;
  /** `refused`: even a stored flag must go. */
  errorFlag: 'yes' | 'no' | 'refused';
  /** An error result needs text, and may hold nothing else. */
  errorsAreText: boolean;

  idPattern: RegExp;
  idsUniqueIn: 'request' | 'step';
  /** How an id is made where one is needed; `none` leaves calls from other formats without. */
  newIds: 'prefixed' | 'nine-characters' | 'none';
  namePattern: RegExp;
  objectArguments: boolean;
  /** Item ids must begin with their type's prefix. */
  checksItemIds: boolean;
  needsToolConfig: boolean;

  media: readonly MediaType[];
  resultMedia: readonly MediaType[];
  assistantMedia: readonly MediaType[];
  mediaPerMessage: Partial<Record<MediaType, number>>;
  documentNeedsText: boolean;
  maxCacheMarkers: number;

  thinkingFrom: 'family' | 'model' | 'nobody';
  /** The format has a place for signed thinking that was stored in another. */
  holdsPortableThinking: boolean;
  mayEndOnThinking: boolean;
  /** Stands in for the signature of a call that the model did not make. */
  placeholderSignature?: string;
  /** The reasoning text that assistant messages get if they have none. */
  reasoningFiller?: { text: string; evenOnOwnCalls: boolean };
  /** An assistant's text is one string, not a list of parts. */
  stringContent: boolean;
}

export const ALL_MEDIA: readonly MediaType[] = ['image', 'document', 'audio', 'video'];

export const SAFE_NAME = /^[\w-]{1,64}$/;

/** Not empty, and whole characters only. */
export const ANY_NAME = /^\P{Cs}+$/u;

/** A target that demands little. Each format states where it differs. */
export const LENIENT: Rules = {
  leadingSystem: 'field',
  laterSystem: 'never',
  userFirst: false,
  alternate: false,
  refusesBlankText: false,
  trimPrefill: false,
  maxMessages: Infinity,
  groupCalls: 'required',
  groupResults: 'no',
  callsFollowUser: false,
  textAndCalls: 'any-order',
  besideResults: 'nothing',
  replyAfterResults: false,
  resultsInCallOrder: false,
  errorFlag: 'yes',
  errorsAreText: false,
  idPattern: ANY_NAME,
  idsUniqueIn: 'step',
  newIds: 'prefixed',
  namePattern: SAFE_NAME,
  objectArguments: true,
  checksItemIds: false,
  needsToolConfig: false,
  media: ALL_MEDIA,
  resultMedia: [],
  assistantMedia: [],
  mediaPerMessage: {},
  documentNeedsText: false,
  maxCacheMarkers: Infinity,
  thinkingFrom: 'family',
  holdsPortableThinking: false,
  mayEndOnThinking: true,
  stringContent: false,
};
