package org.ringsmith.dsl.model.queue;

import java.util.List;
import org.ringsmith.dsl.model.Origin;
import org.ringsmith.dsl.model.Variable;

/** Stores made on demand. */
public record Action(String name, List<Variable> parameters, List<PublishStmt> body, Origin origin) {}
