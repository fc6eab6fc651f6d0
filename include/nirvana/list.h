#pragma once

#include <cstddef>
#include <type_traits>

namespace nirvana {

// The IR is const all the way down: whatever is reached from a const node is const too. So each
// accessor has two forms. Where the logic is more than a line, the const form holds it, and the
// other form is written with this function.
template <typename T>
T* unconst(const T* node) {
  return const_cast<T*>(node);
}

/// A range that steps from pointer to pointer until null. It looks one step ahead, so the loop's
/// body may remove the current element, and does not meet what it inserts right after it.
template <typename T, const T* (*Next)(const T&)>
class Walk {
 public:
  class Iterator {
   public:
    using value_type = std::remove_const_t<T>;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(T* first) : current_(first), next_(first ? unconst(Next(*first)) : nullptr) {}
    T& operator*() const { return *current_; }
    T* operator->() const { return current_; }
    Iterator& operator++() { return *this = Iterator(next_); }
    Iterator operator++(int) {
      const Iterator old = *this;
      ++*this;
      return old;
    }
    bool operator==(const Iterator& other) const { return current_ == other.current_; }

   private:
    T* current_ = nullptr;
    T* next_ = nullptr;
  };

  explicit Walk(T* first) : first_(first) {}
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return {}; }
  bool empty() const { return first_ == nullptr; }

 private:
  T* first_;
};

template <typename T>
class List;

/// The links that let a T be in one List<T>.
template <typename T>
class ListNode {
 public:
  ListNode() = default;
  ListNode(const ListNode&) = delete;
  ListNode& operator=(const ListNode&) = delete;

  T* prev() { return prev_; }
  const T* prev() const { return prev_; }
  T* next() { return next_; }
  const T* next() const { return next_; }

 private:
  friend class List<T>;
  T* prev_ = nullptr;
  T* next_ = nullptr;
};

/// The elements that a List has now. T is const where the list's owner is.
template <typename T>
class ListView {
  using Node = ListNode<std::remove_const_t<T>>;
  static const T* after(const T& node) { return node.Node::next(); }
  static const T* before(const T& node) { return node.Node::prev(); }

 public:
  ListView(T* first, T* last) : first_(first), last_(last) {}

  bool empty() const { return first_ == nullptr; }
  T* first() const { return first_; }
  T* last() const { return last_; }

  auto begin() const { return Walk<T, after>(first_).begin(); }
  auto end() const { return Walk<T, after>(first_).end(); }
  auto reversed() const { return Walk<T, before>(last_); }

 private:
  T* first_;
  T* last_;
};

/// An intrusive doubly linked list. It owns nothing.
template <typename T>
class List {
 public:
  bool empty() const { return first_ == nullptr; }
  ListView<T> view() { return {first_, last_}; }
  ListView<const T> view() const { return {first_, last_}; }
  T* first() { return first_; }
  const T* first() const { return first_; }
  T* last() { return last_; }
  const T* last() const { return last_; }

  /// A null position is the end.
  void insert(T* position, T* node) { insert(position, node, node); }
  void push_back(T* node) { insert(nullptr, node); }
  void remove(T* node) { remove(node, node); }

  /// Inserts a run of nodes that are linked to each other.
  void insert(T* position, T* first, T* last) {
    T*& link_back = position ? position->prev_ : last_;
    first->prev_ = link_back;
    last->next_ = position;
    (link_back ? link_back->next_ : first_) = first;
    link_back = last;
  }

  /// Removes a run of nodes, which stay linked to each other.
  void remove(T* first, T* last) {
    (first->prev_ ? first->prev_->next_ : first_) = last->next_;
    (last->next_ ? last->next_->prev_ : last_) = first->prev_;
    first->prev_ = last->next_ = nullptr;
  }

 private:
  T* first_ = nullptr;
  T* last_ = nullptr;
};

}  // namespace nirvana
