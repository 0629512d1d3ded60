import { MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { toLangChain } from './langchain.js';

export async function open(url) {
  const checkpointer = PostgresSaver.fromConnString(url);
  await checkpointer.setup();
  const graph = new StateGraph(MessagesAnnotation)
    .addNode('agent', () => ({}))
    .addEdge(START, 'agent')
    .compile({ checkpointer });
  const on = (id) => ({ configurable: { thread_id: id } });
  const add = (id, messages) => graph.updateState(on(id), { messages: messages.map(toLangChain) }, 'agent');
  return {
    create: add,
    append: (id, message) => add(id, [message]),
    load: async (id) => (await graph.getState(on(id))).values.messages,
    close: () => checkpointer.end(),
  };
}
