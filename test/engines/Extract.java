import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the cases described in engines.ts and prints what java.util.regex extracts. */
class Extract {
  static String unhex(String hex) {
    return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
  }

  static String extract(Pattern regex, int group, String text) {
    return regex.matcher(text).results()
        .map(match -> text.codePointCount(0, match.start(group)) + "-" + text.codePointCount(0, match.end(group)))
        .collect(Collectors.joining(","));
  }

  public static void main(String[] args) throws Exception {
    List<String> lines = new String(System.in.readAllBytes()).lines().toList();
    List<String> texts = Arrays.stream(lines.get(0).split(" ", -1)).map(Extract::unhex).toList();
    for (String line : lines.subList(1, lines.size())) {
      String[] fields = line.split(" ");
      Pattern regex = Pattern.compile("(?" + fields[1] + ")" + unhex(fields[0]));
      int group = Integer.parseInt(fields[2]);
      System.out.println(texts.stream().map(text -> extract(regex, group, text)).collect(Collectors.joining(";")));
    }
  }
}
