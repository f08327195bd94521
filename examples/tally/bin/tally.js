"use strict";

var fs = require("node:fs");
var rowsOf = require("../src/csv.js").rowsOf;
var Invoice = require("../src/invoice.js");
var parse = require("../src/money.js").parse;
var render = require("../src/render.js").render;

var issued = process.argv[2] || new Date().toISOString().slice(0, 10);
var invoice = new Invoice("draft", "you", issued, { country: "DE" });
rowsOf(fs.readFileSync(0, "utf8")).forEach(function (row) {
  invoice.add(row[0], Number(row[1]), parse(row[2]));
});
console.log(render(invoice, "EUR"));
