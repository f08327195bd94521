"use strict";

var DAY = 24 * 60 * 60 * 1000;
var WEEKEND = [0, 6];

exports.dueDate = function (issued, days) {
  var due = new Date(Date.parse(issued) + days * DAY);
  while (WEEKEND.indexOf(due.getUTCDay()) !== -1) {
    due = new Date(due.getTime() + DAY);
  }
  return due.toISOString().slice(0, 10);
};

exports.daysLate = function (due, today) {
  var days = (Date.parse(today) - Date.parse(due)) / DAY;
  return Math.max(0, days);
};
