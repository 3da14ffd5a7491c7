// Plays a 7x7 game through Sabaki's own GTP library, and prints it as JSON.
// Arguments: the engine's command.
const { Controller, ControllerStateTracker } = require("@sabaki/gtp");

const MAX_MOVES = 200;
const CENTISECONDS_AN_UPDATE = "50";

function isOver(game) {
  const bothPassed = game.moves.slice(-2).join() === "pass,pass";
  return bothPassed || game.moves.length >= MAX_MOVES;
}

async function playMove(controller, game) {
  const color = game.moves.length % 2 === 0 ? "B" : "W";
  const command = { name: "kata-genmove_analyze", args: [color, CENTISECONDS_AN_UPDATE] };
  const response = await controller.sendCommand(command, ({ line }) => {
    if (line.startsWith("info ")) game.updates += 1;
  });
  if (response.error) throw new Error(response.content);
  const [, move] = response.content.match(/^play (\S+)/m);
  game.moves.push(move);
}

async function main() {
  const [executable, ...args] = process.argv.slice(2);
  const controller = new Controller(executable, args);
  const tracker = new ControllerStateTracker(controller);
  controller.start();
  await tracker.sync({ boardsize: [7, 7], komi: 9, history: [] });

  const game = { moves: [], updates: 0 };
  while (!isOver(game)) await playMove(controller, game);
  const count = await controller.sendCommand({ name: "final_score" });
  game.score = count.content;

  await controller.stop();
  console.log(JSON.stringify(game));
}

main();
