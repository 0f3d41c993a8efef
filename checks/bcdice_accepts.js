// Gives each roll and table on stdin to the real BCDice, and prints what it made of them.
const { DynamicLoader, UserDefinedDiceTable } = require("bcdice");

async function main() {
  const { rolls, tables } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
  const loader = new DynamicLoader();
  const systems = {};
  for (const id of new Set(rolls.map(([system]) => system))) systems[id] = await loader.dynamicLoad(id);
  const rolled = rolls.map(([system, line]) => {
    const result = systems[system].eval(line);
    return result && { text: result.text, faces: result.rands.map(([face]) => face) };
  });
  const read = tables.map((text) => {
    const table = new UserDefinedDiceTable(text);
    return table.validate() && Boolean(table.roll());
  });
  process.stdout.write(JSON.stringify({ rolls: rolled, tables: read }));
}

main();
