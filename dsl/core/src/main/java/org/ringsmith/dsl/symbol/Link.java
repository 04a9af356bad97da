package org.ringsmith.dsl.symbol;

import org.ringsmith.dsl.model.Span;

/** From a name in the text to the name in the declaration that it stands for. */
public record Link(Span from, Span to) {}
