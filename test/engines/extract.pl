# Reads the cases described in engines.ts and prints what Perl extracts.
use strict;
use warnings;

sub unhex { my $text = pack "H*", shift; utf8::decode($text); $text }

chomp(my ($texts, @regexes) = <STDIN>);
my @texts = map { unhex($_) } split / /, $texts, -1;
for (@regexes) {
    my ($source, $flags, $group) = split / /;
    $source = unhex($source);
    # As a literal, the way that a pattern is pasted.
    my $regex = eval "qr/$source/$flags" or die $@;
    print join(";", map {
        my @found;
        push @found, "$-[$group]-$+[$group]" while /$regex/g;
        join ",", @found;
    } @texts), "\n";
}
