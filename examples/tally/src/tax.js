"use strict";

var PERCENT = { DE: 19, FR: 20, GB: 20, US: 0 };

exports.taxOn = function (cents, country) {
  var percent = PERCENT[country];
  if (percent === undefined) throw new Error("No tax rate for " + country);
  return Math.round((cents * percent) / 100);
};

exports.lateFee = function (cents, days) {
  var factor = Math.pow(1.01, Math.floor(days / 30));
  return Math.round(cents * factor) - cents;
};
