package org.ringsmith.dsl.decode.log;

/**
 * One message of a log.
 *
 * @param number of the input's line on which it starts, from 1
 */
public record Line(int number, String text) {}
