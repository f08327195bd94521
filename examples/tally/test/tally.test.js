"use strict";

var assert = require("node:assert/strict");
var execFileSync = require("node:child_process").execFileSync;
var test = require("node:test");
var Account = require("../src/account.js");
var rowsOf = require("../src/csv.js").rowsOf;
var dueDate = require("../src/dates.js").dueDate;
var Invoice = require("../src/invoice.js");
var format = require("../src/money.js").format;
var parse = require("../src/money.js").parse;
var split = require("../src/money.js").split;

function binding(country) {
  return new Invoice("2030-001", "Harbour Books", "2030-01-15", { country: country }).add("Binding", 3, 1250);
}

test("amounts are read and printed in whole cents", function () {
  assert.equal(parse(" 12.5 "), 1250);
  assert.equal(format(-705, "GBP"), "-£7.05");
  assert.throws(function () {
    parse("12,50");
  }, /Not an amount: 12,50/);
});

test("splitting loses no cent", function () {
  assert.deepEqual(split(1000, 3), [334, 333, 333]);
});

test("a due date never falls on a weekend", function () {
  assert.equal(dueDate("2030-01-01", 3), "2030-01-04");
  assert.equal(dueDate("2030-01-01", 4), "2030-01-07");
});

test("quoted cells keep their commas", function () {
  assert.deepEqual(rowsOf('"Ink, black",2\r\n\r\n'), [["Ink, black", "2"]]);
});

test("the total includes the country's tax", function () {
  assert.equal(binding("DE").total(), 4463);
  assert.equal(binding("US").total(), 3750);
  assert.throws(function () {
    binding("XX").total();
  }, /No tax rate for XX/);
});

test("what is unpaid grows by a percent a month", function () {
  var account = new Account();
  account.bill(binding("US"));
  account.pay("2030-001", 750);
  assert.equal(account.owed("2030-02-14"), 3000);
  assert.equal(account.owed("2030-04-16"), 3060);
});

test("the command prints an invoice", function () {
  var options = { input: "Binding,3,12.50\n", encoding: "utf8" };
  assert.equal(
    execFileSync(process.execPath, ["bin/tally.js", "2030-01-15"], options),
    "Invoice draft for you\n3 x Binding: €37.50\nTotal €44.63, due 2030-02-14\n",
  );
});
