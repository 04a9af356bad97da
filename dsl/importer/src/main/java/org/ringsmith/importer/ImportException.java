package org.ringsmith.importer;

/** Nothing was imported. The message is for the user: it gives the cause and what to do. */
public final class ImportException extends Exception {
    private static final long serialVersionUID = 1L;

    ImportException(String message) {
        super(message);
    }
}
