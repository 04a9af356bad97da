package org.ringsmith.replay.c;

import com.google.gson.JsonObject;
import java.util.function.Function;

/** One command, and what makes a result of its reply. */
record Exchange(Wire.Out command, Function<Wire.In, JsonObject> result) {}
