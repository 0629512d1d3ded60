import { FORMATS } from '../../formats/registry.js';
import type { Tool } from '../../formats/tools.js';
import { revise } from '../steps/messages.js';
import type { ToolContext } from './fit-tools.js';

/** Which tools bear a cache marker: those stored with one, none, or the last. */
export type ToolMarkers = 'stored' | 'none' | 'last';

export function markTools(tools: readonly Tool[], markers: ToolMarkers, context: ToolContext): readonly Tool[] {
  const marked = new Set(toolsToMark(tools, markers, context));
  let shortLivedSeen = false;
  const revised = revise(tools, (tool) => {
    const longLived = markers === 'stored' && !!tool.cache?.longLived && !shortLivedSeen;
    const cache = marked.has(tool) ? { longLived } : undefined;
    shortLivedSeen ||= !!cache && !longLived;
    return cache?.longLived === tool.cache?.longLived ? tool : { ...tool, cache };
  });
  if (revised !== tools) context.report('cache_marker_changed', "The tools' cache markers were changed.");
  return revised;
}

function toolsToMark(tools: readonly Tool[], markers: ToolMarkers, { format, rules }: ToolContext): Tool[] {
  const refused = !rules.markersOnTools || rules.fields?.refused?.anywhere?.includes('cache_control');
  if (markers === 'none' || refused) return [];
  if (markers === 'last') return tools.filter(({ deferred }) => !deferred).slice(-1);
  const carries = ({ origin }: Tool) =>
    origin.format === format.name || (rules.claudeMarkers && FORMATS[origin.format].rules.claudeMarkers);
  const stored = tools.filter((tool) => tool.cache && carries(tool));
  return stored.reverse().slice(0, rules.maxCacheMarkers);
}
