"use strict";

var format = require("./money.js").format;

exports.render = function (invoice, currency) {
  var rows = invoice.lines.map(function (line) {
    return line.quantity + " x " + line.description + ": " + format(line.quantity * line.price, currency);
  });
  var heading = "Invoice " + invoice.number + " for " + invoice.customer;
  var total = "Total " + format(invoice.total(), currency) + ", due " + invoice.due;
  return [heading].concat(rows, total).join("\n");
};
