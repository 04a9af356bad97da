package org.ringsmith.importer.c;

/**
 * A name that stands before or between declarations, where only a macro can, but is not defined.
 *
 * @param arguments with their parentheses, or empty
 * @param nextOffset that of the token after it
 * @param beforeDefinition whether a typedef, or the definition of a struct, union or enum, follows at once
 */
record StrayMacro(String name, String arguments, int offset, int nextOffset, boolean beforeDefinition) {}
