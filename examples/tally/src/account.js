"use strict";

var daysLate = require("./dates.js").daysLate;
var lateFee = require("./tax.js").lateFee;

function Account() {
  this.invoices = [];
  this.paid = {};
}

Account.prototype.bill = function (invoice) {
  this.invoices.push(invoice);
  this.paid[invoice.number] = 0;
};

Account.prototype.pay = function (number, cents) {
  if (!(number in this.paid)) throw new Error("No invoice " + number);
  this.paid[number] += cents;
};

Account.prototype.owed = function (today) {
  var paid = this.paid;
  return this.invoices.reduce(function (sum, invoice) {
    var open = invoice.total() - paid[invoice.number];
    return sum + open + lateFee(open, daysLate(invoice.due, today));
  }, 0);
};

module.exports = Account;
