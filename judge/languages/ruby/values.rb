# Loaded before a program that has crashed once, to print the values that the failing line worked on.
# It looks only at variables and the built-in types, so none of the program's code runs again.
module GjValues
  ERRORS = [NoMethodError, TypeError, ArgumentError, ZeroDivisionError, IndexError, KeyError].freeze
  TEXTS = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|#.*/
  INDEXED = /(?<![\w.\])@$:])([a-z_]\w*)((?:\[[^\[\]]+\])+)/
  # An array grows to hold what is put beyond its end, and nil can be converted.
  HARMLESS = /\[[^\[\]]+\](?=\s*=[^=~]|\.to_[isaf]\b|\.nil\?|&\.|\s*\|\|)/
  # These parts of a line may not have run.
  GUARDED = /\A.*\S\s+(if|unless)\b|(&&|\|\||\s\?\s|\b(and|or)\b).*/
  UNKNOWN = Object.new

  def self.variable(name, scope)
    scope.local_variables.include?(name.to_sym) ? scope.local_variable_get(name) : UNKNOWN
  end

  # Returns the value of a sum such as `a.size - i + 1`, or nil.
  def self.number(text, scope)
    terms = text.delete(" ").split(/(?=[-+])/).map do |term|
      sign, name, size = /\A([-+]?)(\w+)(\.size|\.length)?\z/.match(term)&.captures
      return nil unless name
      value = name.match?(/\A\d+\z/) ? name.to_i : variable(name, scope)
      value = sized(value) && value.size if size
      return nil unless Integer === value
      sign == "-" ? -value : value
    end
    terms.sum
  end

  def self.sized(value)
    kind = { Array => "array", String => "string" }.find { |type, _| type === value }&.last
    return nil unless kind
    value.empty? ? "an empty #{kind}" : "#{kind == 'array' ? 'an' : 'a'} #{kind} of #{value.size}"
  end

  def self.shown(value)
    case value
    when Integer, Float, true, false, nil then value.inspect if value.inspect.size <= 40
    when String then value.size <= 30 ? value.inspect : sized(value)
    else sized(value)
    end
  end

  # Follows `name[i][j]` to the first index that lies outside its array, and says which that is.
  def self.bad_index(name, brackets, scope)
    items, written = variable(name, scope), name
    brackets.scan(/\[(.*?)\]/) do |(inside)|
      index = number(inside, scope)
      return nil unless index && sized(items)
      written += "[#{inside}]"
      is_inside = (-items.size...items.size).cover?(index)
      return "`#{written}` asks for index #{index} of #{sized(items)}." unless is_inside
      items = items[index]
    end
    nil
  end

  def self.describe(error, scope)
    file, number = scope.source_location
    return unless file.start_with?("#{__dir__}/")
    line = File.readlines(file, encoding: "UTF-8")[number - 1].to_s.scrub[0, 300].gsub(TEXTS, '""')
    indexed = line.gsub(HARMLESS, "").gsub(GUARDED, "").scan(INDEXED)
    indexes = indexed.filter_map { |name, brackets| bad_index(name, brackets, scope) }.uniq
    return "Values on line #{number}: #{indexes[0]}" if indexes.size == 1 && error.message.include?("nil")
    # What this line assigns to has no value yet.
    read = line.scan(/(?<![\w.@$:])[a-z_]\w*+(?!\s*=[^=])/).uniq
    known = read.filter_map { |name| (text = shown(variable(name, scope))) && "`#{name}` is #{text}" }
    "Values on line #{number}: Here #{known.first(3).join(', ')}." unless known.empty?
  end

  last_error = last_scope = nil
  TracePoint.new(:raise) do |point|
    error = point.raised_exception
    last_error, last_scope = error, point.binding if ERRORS.include?(error.class) && !error.equal?(last_error)
  end.enable
  at_exit do
    report = describe(last_error, last_scope) if last_scope && last_error.equal?($!)
    STDERR.puts "", report if report
  end
end
