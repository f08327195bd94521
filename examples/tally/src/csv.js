"use strict";

function cellsOf(line) {
  var cells = [""];
  var quoted = false;
  for (var i = 0; i < line.length; i++) {
    var character = line[i];
    if (character === '"') quoted = !quoted;
    else if (character === "," && !quoted) cells.push("");
    else cells[cells.length - 1] += character;
  }
  return cells;
}

exports.rowsOf = function (text) {
  var lines = text.split(/\r?\n/).filter(function (line) {
    return line.trim() !== "";
  });
  return lines.map(cellsOf);
};
