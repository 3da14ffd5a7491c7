// Plays a 7x7 game through Sabaki's own GTP library, and prints it as JSON. Arguments: the engine's command.
const { Controller, ControllerStateTracker } = require("@sabaki/gtp");

async function main() {
  const controller = new Controller(process.argv[2], process.argv.slice(3));
  const tracker = new ControllerStateTracker(controller);
  controller.start();
  await tracker.sync({ boardsize: [7, 7], komi: 9, history: [] });
  const game = { moves: [], updates: 0 };
  while (game.moves.slice(-2).join() !== "pass,pass" && game.moves.length < 200) {
    const command = { name: "kata-genmove_analyze", args: ["BW"[game.moves.length % 2], "50"] };
    const response = await controller.sendCommand(command, ({ line }) => (game.updates += line.startsWith("info ")));
    if (response.error) throw new Error(response.content);
    game.moves.push(response.content.match(/^play (\S+)/m)[1]);
  }
  game.score = (await controller.sendCommand({ name: "final_score" })).content;
  await controller.stop();
  console.log(JSON.stringify(game));
}

main();
