package dev.lockstep.core.expressions;

/** A problem in an expression or template, at an offset in its text that counts chars from 0. */
public record Issue(int offset, String message) {}
