package org.ringsmith.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonContainmentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {a: 1}               | {a: 1, b: 2}                   | ''
            [{a: 1}, {a: 2}]     | [{a: 0}, {a: 1, b: 1}, {a: 2}] | ''
            {message: old}       | {message: new}                 | ''
            {message: {text: a}} | {message: {text: b}}           | ''
            {message: old}       | {}                             | $.message is gone
            {message: old}       | {message: {}}                  | $.message was "old" and is {}
            {text: old}          | {text: new}                    | $.text was "old" and is "new"
            {a: 1}               | {a: "1"}                       | $.a was 1 and is "1"
            {a: null}            | {}                             | $.a is gone
            [1, 1]               | [1]                            | $[1] is gone
            [1, 2]               | [2, 1]                         | $[1] is gone
            [{a: 1, b: 2}]       | [{c: 0}, {a: 1, b: 3}]         | $[0].b was 2 and is 3
            """)
    void findsLossesAndLetsAdditionsPass(String earlier, String later, String expected) {
        assertThat(String.join(
                        "; ",
                        JsonContainment.losses("$", JsonParser.parseString(earlier), JsonParser.parseString(later))))
                .isEqualTo(expected);
    }
}
