export default async function () {
  const { service, database } = globalThis.shared;
  await service.stop();
  await database.drop();
  const errors = service.output.split('\n').filter((line) => line.includes('"level":"error"'));
  if (errors.length) throw new Error(`The service logged errors:\n${errors.slice(0, 5).join('\n')}`);
}
