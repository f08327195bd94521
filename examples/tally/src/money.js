"use strict";

var SYMBOLS = { EUR: "€", GBP: "£", USD: "$" };

exports.parse = function (text) {
  var match = /^(\d+)(?:\.(\d\d?))?$/.exec(text.trim());
  if (!match) throw new Error("Not an amount: " + text);
  var fraction = ((match[2] || "") + "00").slice(0, 2);
  return Number(match[1]) * 100 + Number(fraction);
};

exports.format = function (cents, currency) {
  var sign = cents < 0 ? "-" : "";
  var digits = (Math.abs(cents) / 100).toFixed(2);
  return sign + SYMBOLS[currency] + digits;
};

// The first parts take the odd cents, so that the parts add up.
exports.split = function (cents, count) {
  var share = Math.floor(cents / count);
  var parts = [];
  for (var i = 0; i < count; i++) {
    parts.push(i < cents % count ? share + 1 : share);
  }
  return parts;
};
