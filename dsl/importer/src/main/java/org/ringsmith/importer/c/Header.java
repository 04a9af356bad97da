package org.ringsmith.importer.c;

import java.util.List;
import java.util.Map;
import org.ringsmith.importer.source.Remark;

/**
 * What a header declares, in its own order.
 *
 * @param file as the places in it name it
 * @param structs those with a name
 * @param structsByName these and the included headers', by tag and by typedef
 * @param spellings the text of every macro of any file, with a value or without; that of an enum's member is empty
 * @param comments those that belong to no declaration
 * @param omissions what could not be read
 * @param code lists the functions, variables and macros with parameters
 */
public record Header(
        String file,
        List<Struct> structs,
        Map<String, Struct> structsByName,
        List<Enumeration> enums,
        List<Constant> macros,
        Map<String, String> spellings,
        List<Remark> comments,
        List<Remark> omissions,
        List<Remark> code) {}
