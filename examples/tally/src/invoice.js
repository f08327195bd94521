"use strict";

var dueDate = require("./dates.js").dueDate;
var taxOn = require("./tax.js").taxOn;

function Invoice(number, customer, issued, terms) {
  this.number = number;
  this.customer = customer;
  this.country = terms.country;
  this.due = dueDate(issued, terms.days || 30);
  this.lines = [];
}

Invoice.prototype.add = function (description, quantity, price) {
  if (!(quantity > 0)) throw new Error("The quantity of " + description + " must be positive");
  this.lines.push({ description: description, quantity: quantity, price: price });
  return this;
};

Invoice.prototype.net = function () {
  return this.lines.reduce(function (sum, line) {
    return sum + line.quantity * line.price;
  }, 0);
};

Invoice.prototype.total = function () {
  var net = this.net();
  return net + taxOn(net, this.country);
};

module.exports = Invoice;
