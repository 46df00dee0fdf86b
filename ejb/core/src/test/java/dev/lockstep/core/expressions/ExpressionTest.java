package dev.lockstep.core.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lockstep.core.values.BadValue;
import dev.lockstep.core.values.Json;
import dev.lockstep.core.values.ValueCodec;
import dev.lockstep.core.values.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            0.1 + 0.2 == 0.3 => true
            price * quantity => 59.97
            0.10 + 1 => 1.10
            '😀' == '' ? 0 : -1.50 => -1.50
            1 - - .5e1 => 6
            0.12345678901234567890123456789012345678 => 0.12345678901234567890123456789012345678
            7 / 2 => 3.5
            [6 / 2, type(6 / 2), type(6.0 / 2)] => [3,"int","decimal"]
            1 / 3 => 0.3333333333333333333333333333333333
            10.00 / 4 => 2.50
            [-7 % 2, 7.5 % 2] => [-1,1.5]
            -9223372036854775808 => -9223372036854775808
            [round(2.5), roundEven(2.5), round(-2.345, 2), roundEven(2.345, 2), round(5, 2), round(1250, -2)] => [3,2,-2.35,2.34,5.00,1300]
            [1 == 1.0, 2 > 1.5, 1.0 in [1], [[1], {'a': 2}] == [[1.0], {'a': 2.00}], 1 == '1'] => [true,true,true,true,false]
            9007199254740993 > 9007199254740992.5 => true
            [math.greatest(1, 2.5), math.least([3, 1.5]), math.abs(-1.50), math.sign(-3), math.sqrt(6.25)] => [2.5,1.5,1.50,-1,2.5]
            [math.ceil(1.2), math.floor(-1.2), math.trunc(-1.8), math.round(1.5), math.isFinite(1.0)] => [2,-2,-1,2,true]
            [math.bitAnd(6, 3), math.bitOr(6, 3), math.bitXor(6, 3), math.bitNot(0), math.bitShiftLeft(1, 64), math.bitShiftRight(8, 2)] => [2,7,5,-1,0,2]
            [int(-2.9), int('42'), decimal('1.50'), double(3), string(1e3), bool('true'), 7u] => [-2,42,1.50,3,"1000",true,7]
            [type(price) == double, type(name) == string, type(gone) == null_type] => [true,true,true]
            """)
    void numbersAreExact(String source, String json) {
        assertThat(Json.write(Scope.SAMPLE.evaluate(source))).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            [size(name), name.charAt(4), name.substring(2, 5), name.indexOf('!'), name.reverse()] => [6,"😀","ë 😀",5,"!😀 ëoZ"]
            [name.upperAscii(), name.upper(), 'ÀB'.lowerAscii(), 'ÀB'.lower()] => ["ZOë 😀!","ZOË 😀!","Àb","àb"]
            ['abab'.lastIndexOf('a'), 'abab'.indexOf('a', 1), 'abab'.lastIndexOf('a', 1), 'a'.indexOf('z')] => [2,2,0,-1]
            ['a,b,'.split(','), 'a,b,c'.split(',', 2), 'a😀'.split(''), ''.split(','), 'a'.split(',', 0)] => [["a","b",""],["a","b,c"],["a","😀"],[""],[]]
            ['aaa'.replace('a', 'bb', 2), 'ab'.replace('', '-'), ' x\\u00a0'.trim(), ['a', 1].join('-')] => ["bbbba","-a-b-","x","a-1"]
            [name.startsWith('Z'), name.endsWith('Z'), name.contains('ë'), 'ab12'.matches('[0-9]{2}$')] => [true,false,true,true]
            '%s costs %.2f, %d%% %x %.1e'.format(['tea', 1.5, 20, 255, 1234]) => "tea costs 1.50, 20% ff 1.2e+03"
            [strings.quote('a'), toJson({'a': [1.0]}), json('{"a": 1.10}').a] => ["\\"a\\"","{\\"a\\":[1.0]}",1.10]
            '\\uffff' < '😀' => true
            """)
    void stringsCountCodePoints(String source, String json) {
        assertThat(Json.write(Scope.SAMPLE.evaluate(source))).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            order.lines.map(line, line.cost).sum() => 3.50
            order.lines.sortBy(line, line.cost).map(line, line.sku) => ["a","b"]
            order.lines.filter(line, line.cost > 2)[0].sku => "b"
            [1, 2, 3].map(n, n > 1, n * n) => [4,9]
            [[1, 2].all(n, n > 0), [1, 2].exists(n, n > 5), [1, 2].exists_one(n, n > 1), [5].all(i, n, i == 0)] => [true,false,true,true]
            [1, 2].map(price, [10, 20].map(n, n + price)) => [[11,21],[12,22]]
            [{'a': 1, 'b': 2}.transformMap(k, v, v > 1, v * 2), ['x'].transformList(i, v, v + string(i))] => [{"b":4},["x0"]]
            cel.bind(total, price * 2, total + total) => 79.96
            [[2, 1.5, 1].sort(), [1, 1.0, '1', [1], [1.0]].distinct(), [[1], [[2]]].flatten(), [1, 2, 3].slice(1, 2)] => [[1,1.5,2],[1,"1",[1]],[1,[2]],[2]]
            [lists.range(3).reverse(), [].first(), [1, 2].last(), [1] + [2], [4, 5].indexOf(5.0)] => [[2,1,0],null,2,[1,2],1]
            [{'a': 1} + {'b': 2, 'a': 3}, order.keys(), {1: 'x'}[1], 'id' in order, {'a': 1}.map(k, k)] => [{"a":3,"b":2},["id","note","lines"],"x",true,["a"]]
            [sets.contains([1, 2], [2.0]), sets.equivalent([1, 1], [1]), sets.intersects([1], [2])] => [true,true,false]
            [gone == null, has(order.note), has(order.nope), order.?nope.deeper.orValue(5), order.lines[?9], gone.?x] => [true,true,false,5,null,null]
            [[?gone, 1], {?'a': gone}, gone.hasValue()] => [[1],{},false]
            [gone.x > 1 || true, gone != null && gone.x, [0, 1].exists(n, 1 / n == 1)] => [true,false,true]
            [instance.id, text] => ["i-1","${price}"]
            """)
    void listsMapsAndNullsWorkAsInCel(String source, String json) {
        assertThat(Json.write(Scope.SAMPLE.evaluate(source))).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            now() + duration('3d') => "2030-02-03T23:30:00Z"
            now() - timestamp('2030-02-01T00:00:00+01:00') => "PT30M"
            [date(now()), date(now(), 'Europe/Paris'), date(2028, 2, 29), date('2030-03-01') - duration('1d')] => ["2030-01-31","2030-02-01","2028-02-29","2030-02-28"]
            [(date('2030-03-01') - date(now())).getDays(), date(now()) < date('2030-02-01'), date(now()).addMonths(1)] => [29,true,"2030-02-28"]
            [timestamp(date(now()), 'Europe/Paris'), timestamp('2030-07-01T09:00', 'Europe/Paris'), timestamp(0)] => ["2030-01-30T23:00:00Z","2030-07-01T07:00:00Z","1970-01-01T00:00:00Z"]
            [now().getFullYear(), now().getMonth(), now().getDate(), now().getDayOfWeek(), now().getHours('+02:00')] => [2030,0,31,4,1]
            [duration('1h') * 1.5, 2 * duration('1s'), duration('1h') / 4, duration('1h') / duration('1m'), duration('90m').getHours()] => ["PT1H30M","PT2S","PT15M",60,1]
            """)
    void timesAddUpAndComeApart(String source, String json) {
        assertThat(Json.write(Scope.SAMPLE.evaluate(source))).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            9223372036854775807 + 1 => overflows
            -9223372036854775808 / -1 => overflows
            math.abs(-9223372036854775808) => overflows
            int(1e19) => overflows
            1 / 0 => Division by zero. In: 1 / 0
            1 % 0 => Division by zero
            order.line => There is no key 'line' in 'order'. Did you mean 'lines'?
            order.note.text => Cannot read 'text' from 'note', which is null
            order.lines[2] => There is no item 2 in 'lines', whose size is 2
            'n' + 1 => Convert one of them, with string(x) or int(x)
            '2030-01-01T00:00:00Z' < now() => timestamp(x)
            gone.x || false => Cannot read 'x'
            quantity && true => must be a bool, but this is the int 3
            size(gone) => size(x) needs a list, a map or a string, but got null
            name.substring(9) => an int from 0 to 6
            name.matches('(') => is not an RE2 pattern
            json('{') => not valid JSON
            [1, 'a'].sort() => Cannot compare
            {'a': 1, 'a': 2} => the key 'a' twice
            date(now()) + duration('1h') => only by whole days
            now() + duration('3000000d') => outside the years 1 to 9999
            now().getHours('Europe/Pari') => Did you mean 'Europe/Paris'?
            """)
    void anErrorAtRunTimeNamesItsCause(String source, String message) {
        assertThatThrownBy(() -> Scope.SAMPLE.evaluate(source))
                .isExactlyInstanceOf(BadValue.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            price = 1 => 6 => Compare with '=='
            '😀' == name and true => 13 => Write '&&'
            not gone => 4 => Write '!'
            now() + 4h => 9 => duration('4h')
            price + => 7 => ends too early
            ${price} > 1 => 0 => without '${ }'
            ${ pricee } => 3 => Did you mean 'price'?
            abs(1) => 3 => Did you mean 'math.abs'?
            [1].fitler(n, n > 0) => 10 => Did you mean 'filter'?
            size(1, 2) => 4 => Write size(x)
            has(order) => 3 => Write has(map.key)
            [1].map(n, n) + [n] => 17 => 'n' is not declared
            duration('3 days') => 8 => is not a duration
            1e9999 => 0 => past the limit
            """)
    void aMistakeIsRefusedWithItsPlaceAndAMend(String source, int offset, String message) {
        var refusal = catchThrowableOfType(BadExpression.class, () -> Scope.SAMPLE.evaluate(source));

        assertThat(refusal.issues()).singleElement().satisfies(issue -> {
            assertThat(issue.message()).contains(message);
            assertThat(issue.offset()).isEqualTo(offset);
        });
    }

    @Test
    void everyUnknownNameIsReportedAtOnce() {
        var refusal = catchThrowableOfType(BadExpression.class, () -> Scope.SAMPLE.evaluate("prise + sise(nmae)"));

        assertThat(refusal.issues()).extracting(Issue::offset).containsExactly(0, 12, 13);
    }

    @Test
    void aConditionMustYieldABool() {
        assertThat(Expression.compile("${price > 1}", Set.of("price")).test(Scope.SAMPLE))
                .isTrue();
        assertThatThrownBy(() -> Expression.compile("price", Set.of("price")).test(Scope.SAMPLE))
                .hasMessageContaining("must be a bool, but this is the decimal 19.99");
    }

    @Test
    void aMacrosOwnVariablesAreNotAmongThoseItReads() {
        assertThat(Expression.compile("a.map(b, b + c)", Set.of("a", "b", "c")).variables())
                .containsExactly("a", "c");
    }

    @Test
    void onlyWhatAnExpressionCouldReadIsAName() {
        assertThat(Stream.of("total_2", "_x", "in", "null", "package", "a-b", "2a", "")
                        .filter(Expression::isName))
                .containsExactly("total_2", "_x");
    }

    @Test
    void everyFunctionAnswersOddArgumentsWithAValueOrAnAuthorsError() {
        List<Object> odd = Values.asList(Scope.SAMPLE.evaluate("""
                [null, true, 0, -1, 9223372036854775807, -9223372036854775808, 0.0, -2.5, 1e999, 1e-999, '', '%s😀', 'UTC',
                 [], [null, [1]], [2, 1], {'a': 1}, now(), timestamp('9999-12-31T23:59:59Z'), date('0001-01-01'),
                 duration('-3652500d'), duration('0s')]"""), "The samples");
        List<String> sources =
                new ArrayList<>(List.of("-a", "a[b]", "a in b", "a < b", "a + b", "a - b", "a * b", "a / b", "a % b"));
        for (String name : Library.names()) {
            Library.Entry function = Library.find(name);
            for (int count = function.fewest(); count <= Math.min(4, function.most()); count++) {
                sources.add(name + "("
                        + String.join(", ", List.of("a", "b", "c", "d").subList(0, count)) + ")");
            }
        }
        Random random = new Random(1);
        for (String source : sources) {
            Expression expression = Expression.compile(source, Set.of("a", "b", "c", "d"));
            for (int round = 0; round < 600; round++) {
                Map<String, Object> variables = new HashMap<>();
                expression.variables().forEach(name -> variables.put(name, odd.get(random.nextInt(odd.size()))));
                Object result;
                try {
                    result = expression.evaluate(new Scope(variables));
                } catch (BadValue e) {
                    assertThat(e).hasMessageEndingWith(source);
                    continue;
                }
                assertThat(ValueCodec.decode(ValueCodec.encode(result)))
                        .as(source)
                        .isEqualTo(Values.of(result));
            }
        }
    }
}
